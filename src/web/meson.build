library_sources += files(
  'preview.c',
)

# Embeds the HTML preview's files in the library, as one C string each.
assets = configuration_data()
foreach kind, file : {'css': 'style.css', 'html': 'body.html', 'js': 'script.js'}
  text = import('fs').read('viewer' / file)
  # A question mark could start a trigraph.
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
  assets.set(kind, '"' + text.replace('\n', '\\n"\n    "') + '"')
endforeach

library_sources += configure_file(
  input: 'assets.c.in',
  output: 'assets.c',
  configuration: assets,
)
