library_sources += files(
  'pages.c',
  'png/deflate.c',
  'png/raster.c',
  'png/read.c',
  'png/session.c',
  'png/spans.c',
  'png/strip.c',
  'png/strip_colors.c',
  'png/strip_values.c',
  'png/write.c',
  'versions.c',
)
