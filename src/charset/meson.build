library_sources += files(
  'cache.c',
  'cased.c',
  'charset.c',
  'collect.c',
  'entries.c',
  'files.c',
  'missing.c',
  'ranges.c',
  'requests.c',
  'sets.c',
  'tables.c',
  'unicode.c',
)
