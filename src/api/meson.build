library_sources += files(
  'atlas.c',
  'baking.c',
  'build.c',
  'files.c',
  'fit_memory.c',
  'packer.c',
)
