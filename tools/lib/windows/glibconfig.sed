# Turns the glibconfig.h of 64-bit Linux into that of 64-bit Windows, where long has 32 bits.
s/signed long g/signed long long g/
s/(val##\(U\?\)L)/(val##\1LL)/
s/"l\([iu]\?\)"/"ll\1"/
s/\(GLIB_SIZEOF_LONG *\)8/\14/
/SIZE\b/s/G_\(MAX\|MIN\)\(U\?\)LONG/G_\1\2INT64/
/POINTER/s/(g\(u\?\)long)/(g\1int64)/
/LONG_TO_[LB]E/s/INT64/INT32/

s/#define G_OS_UNIX/#define G_OS_WIN32\n#define G_PLATFORM_WIN32/
s/G_THREADS_IMPL_POSIX/G_THREADS_IMPL_WIN32/
/GLIB_HAVE_ALLOCA_H\|GLIB_USING_SYSTEM_PRINTF\|G_VA_COPY_AS_ARRAY/d
s/typedef int GPid/typedef void *GPid/
/G_PID_FORMAT/s/"i"/"p"/
/G_POLLFD_FORMAT/s/%d/%#llx/
/G_MODULE_SUFFIX/s/"so"/"dll"/
/GLIB_SYSDEF_AF_INET6/s/10/23/
/G_DIR_SEPARATOR/s,/,\\\\,
/G_SEARCHPATH_SEPARATOR/s/:/;/
