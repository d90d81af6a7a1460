-- Has the GPU's driver decode each .ktx file here, and saves the texels as RGBA in 32-bit floats.

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

local function decode(name)
  local image = love.graphics.newImage(name)
  local canvas = love.graphics.newCanvas(image:getWidth(), image:getHeight(), { format = "rgba32f" })
  canvas:renderTo(function() love.graphics.draw(image) end)
  local file = assert(io.open(love.filesystem.getSource() .. "/" .. name .. ".floats", "wb"))
  file:write(canvas:newImageData():getString())
  file:close()
end

function love.run()
  assert(select(2, love.graphics.getRendererInfo()):match("Mesa"))
  love.graphics.setDefaultFilter("nearest")
  love.graphics.setBlendMode("replace", "premultiplied")
  for _, name in ipairs(love.filesystem.getDirectoryItems("")) do
    if name:match("%.ktx$") then decode(name) end
  end
  return function() return 0 end
end
