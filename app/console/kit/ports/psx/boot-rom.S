// Stands in for the BIOS under Mednafen: switches the caches on, then lets the emulator load the EXE.
        .set    noreorder
        .text
        .globl  reset
reset:  li      $t0, 0xfffe0130         // cache control
        li      $t1, 0x804              // instruction cache on, stores go to its tags
        sw      $t1, 0($t0)
        li      $t1, 0x00410000         // Status: ROM vectors, cache isolated
        mtc0    $t1, $12
        li      $t2, 0x1000
1:      addiu   $t2, $t2, -16           // invalidate all 256 lines
        bnez    $t2, 1b
        sw      $zero, 0($t2)
        li      $t1, 0x00400000         // Status: ROM vectors, interrupts off
        mtc0    $t1, $12
        li      $t1, 0x1e988            // instruction cache and scratchpad on
        sw      $t1, 0($t0)

        li      $t1, 0x03e00008         // "jr ra; nop" at the B0h kernel entry:
        sw      $t1, 0xb0($zero)        // the emulator only watches the call
        b       load
        sw      $zero, 0xb4($zero)

        .org    0x6990
load:   nop                             // Mednafen puts a call to its loader here
        nop
1:      b       1b
        nop
        .org    0x80000                 // a BIOS is 512 KiB
