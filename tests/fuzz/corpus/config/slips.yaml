fonts: ["C:\fonts\a.ttf"]
name: {size}
style:
  fill: #fff
