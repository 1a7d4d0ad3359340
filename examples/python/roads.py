"""Where does the road drift shut, and for how long can drivers not see?"""

import flurry

result = flurry.run("site-road")

road = result.zones["road"]
print(f"{road.clear_kg_per_m:.0f} kg a metre to clear, "
      f"and {road.poor_visibility_hours:.1f} h of poor visibility")
for stretch in road.worst_for_snow:
    print(f"from {stretch.name} it is up to {stretch.max_depth:.2f} m deep")

along = result.tables["roads"]
is_shut = (along["road"] == "road") & (along["mean_depth"] > 0.3)
print(f"{along['length'][is_shut].sum():.0f} m of it lie under more than 0.3 m")
