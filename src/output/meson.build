library_sources += files(
  'aside.c',
  'check/check.c',
  'check/differences.c',
  'check/frames.c',
  'check/preview.c',
  'clashes.c',
  'files.c',
  'inputs.c',
  'names.c',
  'ownership.c',
  'previous.c',
  'write.c',
)
