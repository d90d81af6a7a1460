library_sources += files(
  'measure.c',
)
