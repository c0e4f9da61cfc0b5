extends SceneTree

# Prints the class, the name and the place of each node of the model that Godot has imported.

func _init() -> void:
	describe(load("res://track.glb").instance(), Transform())
	quit()

func describe(node: Spatial, parent: Transform) -> void:
	var whole: Transform = parent * node.transform
	print("node|%s|%s|%.1f %.1f %.1f" % [node.get_class(), node.name, whole.origin.x, whole.origin.y, whole.origin.z])
	for child in node.get_children():
		describe(child, whole)
