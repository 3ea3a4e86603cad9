@_exported import PhotosCoreVideo
