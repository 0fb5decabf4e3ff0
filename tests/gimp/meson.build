# Modules that run inside GIMP, as its Python batch interpreter.
inside = [
  'test_bones',
  'test_dashes',
  'test_document',
  'test_export',
  'test_export_players',
  'test_frames',
  'test_habits_films',
  'test_habits_layers',
  'test_gif',
  'test_habits_paths',
  'test_habits_retouching',
  'test_habits_scans',
  'test_in_place',
  'test_ink',
  'test_keys',
  'test_looks',
  'test_painted',
  'test_pixel_art',
  'test_problems',
  'test_reading',
  'test_real_images',
  'test_redrawn',
  'test_scenes',
  'test_stacks',
  'test_strokes',
  'test_substitution',
  'test_svg',
  'test_whole_image',
]

foreach name : inside
  test(name, files('run-inside'), args: [plugin, name], suite: 'gimp', timeout: 600)
endforeach

# These hold the plug-in at a stage, as test_editor_making does.
foreach name : ['test_cancel', 'test_limits', 'test_memory']
  test(name, files('run-inside'), args: [timed_plugin, name], suite: 'gimp', timeout: 600)
endforeach

test(
  'german',
  files('run-in-german'),
  args: [plugin, 'test_habits_paths.CutOuts', 'test_habits_films.Gifs', 'test_habits_layers.Titles', 'test_decimal_comma'],
  depends: catalogues,
  suite: 'gimp',
  timeout: 600,
)

# These work GIMP's windows with keys and clicks.
gui_tests = ['test_dialog', 'test_export_dialog', 'test_help', 'test_menus', 'test_problem_outlines']
test('gui', files('run-gui'), args: [plugin, gui_tests], depends: manual, suite: 'gui', timeout: 900)
# These mostly wait for windows, so they are in groups that can run side by side.
editor_tests = {
  'editor': ['test_editor', 'test_editor_bones', 'test_editor_files', 'test_editor_keys'],
  'editor-scenes': ['test_editor_making', 'test_editor_saving', 'test_editor_scenes'],
  'editor-tools': ['test_editor_strokes', 'test_editor_tracks', 'test_editor_view', 'test_settings'],
}
foreach name, modules : editor_tests
  test(name, files('run-gui'), args: [timed_plugin, modules], suite: 'gui', timeout: 1800)
endforeach
foreach language : languages
  test(
    'windows-' + language,
    files('in-language'),
    args: [language, files('run-gui'), plugin, 'test_translated_windows'],
    depends: catalogues,
    suite: 'gui',
    timeout: 900,
  )
endforeach
benchmark(
  'editor-window',
  files('run-gui'),
  args: [plugin, 'benchmark_editor'],
  env: {'G_MESSAGES_DEBUG': 'Inbetween'},
  timeout: 600,
  verbose: true,
)

# It runs alone, and so goes first, where it makes no other test wait.
test(
  'install',
  files('test_install.py'),
  suite: 'gimp',
  depends: plugin,
  is_parallel: false,
  priority: 1,
  timeout: 600,
)
test('examples', files('test_examples.py'), args: [plugin], suite: 'gimp', timeout: 900)
test(
  'translation',
  files('test_translation.py'),
  args: [plugin],
  depends: catalogues,
  suite: 'gimp',
  timeout: 600,
)
test('manual', files('test_manual.py'), args: [plugin], suite: 'gimp', timeout: 600)
test('ffmpeg', files('test_ffmpeg.py'), args: [plugin], suite: 'gimp', timeout: 600)
test('links', files('test_links.py'), suite: 'gimp')
test('test_script_fu', files('test_script_fu.py'), args: [plugin], suite: 'gimp', timeout: 600)

benchmark('calls', files('run-benchmark'), args: [timed_plugin], timeout: 1800, verbose: true)
