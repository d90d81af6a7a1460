library_sources += files(
  'aside.c',
  'check/check.c',
  'check/differences.c',
  'check/frames.c',
  'clashes.c',
  'endings.c',
  'files.c',
  'inputs.c',
  'names.c',
  'ownership.c',
  'previous.c',
  'write.c',
)
