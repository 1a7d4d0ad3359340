"""Reading the volumes that Flurry writes, with VTK's own reader."""

from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader


class Volume:
    """Its arrays are indexed by x, y, z and then the component."""

    def __init__(self, path):
        reader = vtkXMLImageDataReader()
        reader.SetFileName(str(path))
        reader.Update()
        image = reader.GetOutput()
        self.bounds = image.GetBounds()
        self.seconds = image.GetFieldData().GetArray("TimeValue").GetValue(0)
        shape = [nodes - 1 for nodes in reversed(image.GetDimensions())]
        data = image.GetCellData()
        self.arrays = {}
        for index in range(data.GetNumberOfArrays()):
            values = vtk_to_numpy(data.GetArray(index)).astype(float)
            self.arrays[data.GetArrayName(index)] = (
                values.reshape(*shape, *values.shape[1:]).swapaxes(0, 2))
