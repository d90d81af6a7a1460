# Shows the label.gd of each numbered folder, and saves what it drew beside it.
# A folder's job.txt starts with the canvas's width and height.
extends SceneTree


func _initialize():
	var number = 0
	while Directory.new().dir_exists("res://%d" % number):
		yield(draw("res://%d/" % number), "completed")
		number += 1
	quit()


func draw(folder):
	var file = File.new()
	file.open(folder + "job.txt", File.READ)
	var size = file.get_line().split_floats(" ")

	var viewport = Viewport.new()
	viewport.size = Vector2(size[0], size[1])
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	var background = ColorRect.new()
	background.color = Color8(0, 0, 64)
	background.rect_size = viewport.size
	viewport.add_child(background)
	var label = load(folder + "label.gd").new()
	viewport.add_child(label)
	root.add_child(viewport)

	for _frame in 2:
		yield(VisualServer, "frame_post_draw")
	viewport.get_texture().get_data().save_png(folder + "drawn.png")
	file.open(folder + "width.txt", File.WRITE)
	file.store_string(str(label.get_minimum_size().x))
	file.close()
	viewport.queue_free()
