library_sources += files(
  'bitmap.c',
  'compare.c',
  'cpset.c',
  'descriptor.c',
  'engine.c',
  'face.c',
  'look.c',
  'packing.c',
  'recipe.c',
  'strings.c',
  'style.c',
  'texture.c',
)
