extension Command {
    static let manual: Command = Command(
        name: "manual", summary: "Print the manual page, as roff", example: "photokit manual | man -l -"
    ) { arguments in
        try arguments.operands()
        Terminal.print(ManualPage.text)
    }
}
