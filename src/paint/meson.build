library_sources += files(
  'bleed.c',
  'field/edges.c',
  'field/field.c',
  'field/size.c',
  'painter.c',
  'resample.c',
  'shape/border.c',
  'shape/centers.c',
  'shape/cut.c',
  'shape/flatten.c',
  'shape/merge.c',
  'shape/shape.c',
  'shape/trace.c',
  'style/bevel.c',
  'style/layers.c',
  'style/mask.c',
  'style/stroke.c',
  'style/style.c',
)

# These are compiled in two forms: see wide.h.
hot_loops = files(
  'field/cell.c',
  'field/correct.c',
  'field/measure.c',
  'field/screen.c',
  'shape/contacts.c',
  'shape/scan.c',
  'style/blend.c',
  'style/blur.c',
  'style/colors.c',
)
library_sources += hot_loops
