-- Runs the main.lua of each numbered folder for one frame, and saves what it drew beside it.
-- A folder's job.txt holds the canvas's width and height, then the text to measure.

-- The usual handler shows the error in a window and waits.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local function save(name, content)
  local file = assert(io.open(love.filesystem.getSource() .. "/" .. name, "wb"))
  file:write(content)
  file:close()
end

local function draw(folder)
  local width, height, text = love.filesystem.read(folder .. "/job.txt"):match("(%d+) (%d+)\n(.*)")
  local canvas = love.graphics.newCanvas(tonumber(width), tonumber(height))
  love.filesystem.load(folder .. "/main.lua")()
  love.load()
  canvas:renderTo(function()
    love.graphics.clear(0, 0, 64 / 255)
    love.draw()
  end)
  save(folder .. "/drawn.png", canvas:newImageData():encode("png"):getString())
  save(folder .. "/width.txt", love.graphics.getFont():getWidth(text))
end

function love.run()
  -- Mesa's software renderer is a few levels off with linear filtering, even at whole pixels.
  love.graphics.setDefaultFilter("nearest")
  for _, name in ipairs(love.filesystem.getDirectoryItems("")) do
    if tonumber(name) then draw(name) end
  end
  return function() return 0 end
end
