project(
  'inbetween',
  'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['buildtype=release', 'c_std=c11', 'warning_level=2'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-DGETTEXT_PACKAGE="inbetween"',
  '-DG_LOG_DOMAIN="Inbetween"',
  # Newer headers would otherwise call functions that Debian 12 and GIMP's AppImage lack.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wvla',
    '-fno-math-errno',
    '-fno-trapping-math',
  ),
  language: 'c',
)

if host_machine.system() == 'windows'
  # GCC keeps AVX registers on a stack that it cannot align there.
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: 'c')
  # Each thread gets the 8 MB of stack that it has on Linux.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

gimp = dependency('gimpui-3.0', required: get_option('plugin'), include_type: 'system')

subdir('core')

if gimp.found()
  plugin_dir = get_option('plugin-dir')
  if plugin_dir == ''
    plugin_dir = get_option('libdir') / 'gimp' / '3.0' / 'plug-ins'
  endif
  plugin_dir = plugin_dir / 'inbetween'

  subdir('ui')
  subdir('plugin')
  subdir('po')
  manual = custom_target(
    'manual',
    command: [find_program('tools/make-manual'), '@OUTPUT@', '@DEPFILE@'],
    output: 'manual',
    depfile: 'manual.d',
    install: true,
    install_dir: plugin_dir,
  )
  alias_target('installed', plugin, catalogues, manual)
  install_data(
    'packaging/org.gimp.GIMP.Plugin.Inbetween.metainfo.xml',
    install_dir: get_option('datadir') / 'metainfo',
  )
endif

if get_option('tests')
  subdir('tests')
endif

summary(
  {
    'Core library': 'built',
    'GIMP plug-in': gimp.found() ? 'built' : 'SKIPPED: it needs the headers of GIMP 3 (gimpui-3.0)',
  },
)
