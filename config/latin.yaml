# The smallest config: one font, one size, printable ASCII.
#   glyphkiln build config/latin.yaml
# writes latin.fnt and latin_0.png to config/out. Paths are relative to this file.
fonts: [../fonts/NotoSans-Regular.ttf]
size: 32
chars: [U+0020-U+007E]
