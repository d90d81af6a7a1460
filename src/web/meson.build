library_sources += files(
  'preview.c',
)

# The preview's script is these modules joined into one, so no Node is needed. Each comes after
# those that it imports, an import takes one line, and no two modules declare the same name.
viewer_files = {
  'css': ['panels.css', 'header.css'],
  'html': ['header.html', 'panels.html'],
  'js': [
    'dom.js',
    'atlas.js',
    'texels.js',
    'fields.js',
    'pictures.js',
    'layout.js',
    'boxes.js',
    'metrics.js',
    'view.js',
    'letters.js',
    'missing_list.js',
    'text_panel.js',
    'page_panel.js',
    'strings.js',
    'strings_panel.js',
    'viewer.js',
    'settings.js',
    'preview.js',
  ],
}

# Embeds them in the library, as one C string for each kind.
assets = configuration_data()
foreach kind, names : viewer_files
  lines = []
  foreach name : names
    text = import('fs').read('viewer' / name)
    # A question mark could start a trigraph.
    foreach line : text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').split('\n')
      if not line.startswith('import ')
        lines += '"' + line + '\\n"'
      endif
    endforeach
  endforeach
  assets.set(kind, '\n    '.join(lines))
endforeach

library_sources += configure_file(
  input: 'assets.c.in',
  output: 'assets.c',
  configuration: assets,
)
