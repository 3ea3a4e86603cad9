@_exported import PhotosCoreImage
