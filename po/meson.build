# GIMP looks for a plug-in's catalogues beside it.
import('i18n').gettext('inbetween', preset: 'glib', install_dir: plugin_dir / 'locale')
