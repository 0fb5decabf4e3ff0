# Reading it makes Meson notice a new language.
import('fs').read('LINGUAS')

# GIMP looks for a plug-in's catalogues beside it. tools/update-translations makes the template.
catalogues = import('i18n').gettext(
  'inbetween',
  preset: 'glib',
  install_dir: plugin_dir / 'locale',
)[0]

# GIMP complains of a plug-in with no such folder, even when there is no translation.
install_emptydir(plugin_dir / 'locale')
