api_sources = files(
  'atlas.c',
  'baking.c',
  'build.c',
  'copies.c',
  'files.c',
  'packer.c',
  'preparation.c',
)
library_sources += api_sources
