# Modules that run inside GIMP, as its Python batch interpreter.
inside = [
  'test_frames',
  'test_ink',
]

foreach name : inside
  test(name, files('run-inside'), args: [plugin, name], suite: 'gimp', timeout: 600)
endforeach
