library_sources += files(
  'assembly.c',
  'deflate.c',
  'form_binary.c',
  'form_json.c',
  'form_text.c',
  'form_xml.c',
  'forms.c',
  'frames.c',
  'html.c',
  'json_walk.c',
  'pages.c',
  'png_read.c',
  'png_session.c',
  'png_write.c',
  'raster.c',
  'reading.c',
  'records.c',
  'spans.c',
  'strip.c',
  'strip_colors.c',
  'strip_values.c',
  'versions.c',
  'writing.c',
)

# Embeds the HTML preview's files in the library, as one C string each.
assets = configuration_data()
foreach kind, file : {'css': 'style.css', 'html': 'body.html', 'js': 'script.js'}
  text = import('fs').read('html' / file)
  # A question mark could start a trigraph.
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
  assets.set(kind, '"' + text.replace('\n', '\\n"\n    "') + '"')
endforeach

library_sources += configure_file(
  input: 'html/assets.c.in',
  output: 'assets.c',
  configuration: assets,
)
