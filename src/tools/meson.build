tool_sources = files(
  'coverage.c',
  'depfile.c',
  'diff.c',
  'import.c',
  'inspect.c',
  'layout.c',
  'picture.c',
  'preview.c',
  'report.c',
  'shader.c',
  'sheet.c',
  'starter.c',
)
