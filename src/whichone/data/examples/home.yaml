# A model-written home. Nothing has a position: things go by their areas, names and relations.
viewer: {area: Living Room}
objects:
  - {id: living_light, label: light, name: ceiling light, area: Living Room, floor: Downstairs}
  - {id: sofa, label: sofa, color: gray, area: Living Room, floor: Downstairs}
  - {id: armchair, label: armchair, color: green, area: Living Room, floor: Downstairs}
  - {id: sofa_lamp, label: lamp, area: Living Room, floor: Downstairs, relations: {next_to: sofa}}
  - {id: chair_lamp, label: lamp, area: Living Room, floor: Downstairs, relations: {next_to: armchair}}
  - {id: tv, label: television, area: Living Room, floor: Downstairs}
  - {id: book, label: book, color: red, area: Living Room, floor: Downstairs, relations: {on: sofa}}

  - {id: kitchen_light, label: light, area: Kitchen, floor: Downstairs}
  - {id: counter, label: counter, area: Kitchen, floor: Downstairs}
  - {id: kettle, label: kettle, area: Kitchen, floor: Downstairs, relations: {on: counter}}
  - {id: kitchen_blind, label: blind, area: Kitchen, floor: Downstairs}

  - {id: hall_light, label: light, area: Hall, floor: Downstairs}
  - {id: front_door, label: door, name: front door, area: Hall, floor: Downstairs}

  - {id: bedroom_light, label: light, area: Bedroom, floor: Upstairs}
  - {id: bed, label: bed, area: Bedroom, floor: Upstairs}
  - {id: bedroom_fan, label: fan, area: Bedroom, floor: Upstairs}
  - {id: bedroom_blind, label: blind, area: Bedroom, floor: Upstairs}

  - {id: study_light, label: light, area: Study, floor: Upstairs}
  - {id: desk, label: desk, area: Study, floor: Upstairs}
  - {id: desk_lamp, label: lamp, area: Study, floor: Upstairs, relations: {on: desk}}
  - {id: study_fan, label: fan, area: Study, floor: Upstairs}

  - {id: bathroom_light, label: light, area: Bathroom, floor: Upstairs}
  - {id: heater, label: heater, area: Bathroom, floor: Upstairs}
