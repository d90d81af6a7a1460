-- Wraps each text of jobs.txt, and saves the lines. A job is a width, a space and a text, and ends
-- with a form feed.

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.run()
  local font = love.graphics.newFont("out/font.fnt")
  local results = {}
  for width, text in love.filesystem.read("jobs.txt"):gmatch("(%d+) (.-)\f") do
    local _, lines = font:getWrap(text, tonumber(width))
    table.insert(results, table.concat(lines, "\n"))
  end
  local file = assert(io.open(love.filesystem.getSource() .. "/lines.txt", "wb"))
  file:write(table.concat(results, "\f"))
  file:close()
  return function() return 0 end
end
