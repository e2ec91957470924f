# What Home Assistant does not know about a living room. An id with a dot is an entity's.
objects:
  - {id: sofa, label: sofa, area: Living Room}
  - {id: window, label: window, area: Living Room}
  - {id: light.lamp_1, color: white, relations: {next_to: sofa}}
  - {id: light.lamp_2, color: green, relations: {next_to: window}}
