# A model-written workshop: stated relations, no geometry.
objects:
  - {id: bench, label: workbench}
  - {id: box, label: toolbox, color: red}
  - {id: rack, label: shelf}
  - {id: ham1, label: hammer, attributes: [rubber], relations: {on: bench}}
  - {id: ham2, label: hammer, attributes: [steel], relations: {in: box}}
  - {id: sd1, label: screwdriver, color: yellow, attributes: [flathead], relations: {in: box}}
  - {id: sd2, label: screwdriver, color: red, attributes: [phillips], relations: {in: box}}
  - {id: sd3, label: screwdriver, color: red, attributes: [flathead], relations: {on: bench}}
  - {id: pliers, label: pliers, color: blue, relations: {on: rack}}
  - {id: drill, label: drill, color: green, attributes: [cordless], relations: {on: rack}}
  - {id: glue, label: glue, relations: {on: bench}}
  - {id: gog1, label: goggles, relations: {on: bench}}
  - {id: gog2, label: goggles, relations: {on: rack}}
