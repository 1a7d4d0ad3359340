"""How do the drifts on each roof compare with the design codes' shapes?"""

import flurry

result = flurry.run("parapet")

print(f"open ground bore {result.snow.open_ground_peak_kpa:.2f} kPa")
for name, roof in result.roofs.items():
    print(f"{name} bore up to {roof.peak_ratio:.2f} times that")
    for cut in roof.sections:
        print(f"  {cut.wall}: {cut.peak_ratio:.2f}; ASCE 7 has {cut.asce_7_16.peak_ratio:.2f}, "
              f"and the Eurocode {cut.en_1991_1_3.peak_ratio:.2f}")
print("the code governs a design")
