// An ACPI panel behind QEMU's display adapter, for which Linux registers acpi_video0 (0 to 100).
DefinitionBlock ("", "SSDT", 2, "GSTRD", "PANEL", 1)
{
    External (\_SB.PCI0.S10, DeviceObj)
    Scope (\_SB.PCI0.S10)
    {
        Method (_DOS, 1) {}
        Method (_DOD) { Return (Package () { 0x80010400 }) }
        Device (PANL)
        {
            Name (_ADR, 0x400)
            Name (CURR, 50)
            Method (_BQC) { Return (CURR) }
            Method (_BCM, 1) { CURR = Arg0 }
            // The mains and battery defaults come first, then every level.
            Method (_BCL)
            {
                Local0 = Package (103) { 100, 50 }
                Local1 = 2
                While (Local1 < 103)
                {
                    Local0[Local1] = Local1 - 2
                    Local1++
                }
                Return (Local0)
            }
        }
    }
}
