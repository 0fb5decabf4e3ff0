# GIMP looks for a plug-in's catalogues beside it.
import('i18n').gettext('inbetween', preset: 'glib', install_dir: plugin_dir / 'locale')

# GIMP complains of a plug-in with no such folder, even when there is no translation.
install_emptydir(plugin_dir / 'locale')
