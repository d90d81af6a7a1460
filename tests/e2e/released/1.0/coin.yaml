# Stored with the HTML preview that version 1.0 baked from this. Never change these files.
version: 1
images: [{file: coin.png, char: U+E000}]
output: {dir: baked, preview: true}
