subdir('core')
if gimp.found()
  subdir('gimp')
endif
