library_sources += files(
  'case.c',
  'case_tables.c',
  'measure.c',
)
