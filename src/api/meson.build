library_sources += files(
  'atlas.c',
  'baking.c',
  'build.c',
  'files.c',
  'packer.c',
)
