import Photos
import PhotosManagement

extension Command {
    static let config = Command(
        name: "config", operands: "[KEY [VALUE]]", summary: "Show or change the library's settings",
        example: "photokit config timezone Europe/Paris"
    ) { arguments in
        let operands = arguments.operands.count > 2 ? try arguments.operands("KEY", "VALUE") : arguments.operands
        try arguments.withLibrary(ifMissing: operands.count == 2 ? .create : .fail) { library in
            let settings = try library.librarySettings()
            guard let key = operands.first else {
                return Terminal.print(Table(settings.map { [$0.key, $0.value, "# " + $0.summary] }).text)
            }
            guard let setting = settings.first(where: { $0.key == key }) else {
                throw UsageError(
                    "there is no setting '\(key)': the settings are \(settings.map(\.key).joined(separator: ", "))")
            }
            guard operands.count == 2 else { return Terminal.print(setting.value) }
            do { try library.setSetting(key, to: operands[1]) } catch let error as PHPhotosError
                where error.code == .changeNotSupported
            {
                throw UsageError(error.description)
            }
        }
    }
}
