languages = []
foreach line : import('fs').read('LINGUAS').split('\n')
  if not line.startswith('#')
    languages += line.split()
  endif
endforeach

# GIMP looks for a plug-in's catalogues beside it. tools/update-translations makes the template.
catalogues = import('i18n').gettext(
  'inbetween',
  languages: languages,
  preset: 'glib',
  install_dir: plugin_dir / 'locale',
)[0]

# GIMP complains of a plug-in with no such folder, even when there is no translation.
install_emptydir(plugin_dir / 'locale')
