// The ROM's header, a boot stub for emulators, the entry point and the exception handler.
        .set    noreorder

        .section .boot, "ax"
        .word   0x80371240              // cartridge bus timing; also marks the .z64 byte order
        .word   0
        .word   _start                  // load address and entry point
        .word   0
        .word   image_size              // bytes to load; the host adds the payload's
        .org    0x20
        .ascii  "TOPPLE              "  // `topple console --game` knows an image by this name
        .org    0x3e
        .ascii  "E"                     // NTSC
        .org    0x40

// This runs from the RSP's data memory, where the header lies too, so its branches are relative.
// `topple console` tells it from a real boot block by its first three instructions.
        mtc0    $zero, $28              // TagLo and TagHi: invalid
        mtc0    $zero, $29
        lui     $8, 0x8000
        ori     $9, $8, 0x4000
1:      cache   0x08, 0($8)             // store that tag in every line of both caches
        cache   0x09, 0($8)
        addiu   $8, 16
        bne     $8, $9, 1b
        nop
        lui     $8, 0xa460              // DMA from ROM offset 1000h to the load address
        li      $9, 0x400
        sw      $9, 0($8)
        li      $9, 0x10001000
        sw      $9, 4($8)
        lui     $9, 0xa400
        lw      $9, 0x10($9)
        addiu   $9, -1
        sw      $9, 12($8)
2:      lw      $9, 16($8)
        andi    $9, 3
        bnez    $9, 2b
        li      $9, 2
        sw      $9, 16($8)              // acknowledge the interrupt
        lui     $8, 0xa000              // the kind of television, where a real boot block leaves it
        sw      $20, 0x300($8)
        la      $9, _start
        jr      $9
        nop
        .org    0x1000

        .section .entry, "ax"
        .globl  _start
_start: lui     $8, 0x3000              // Status: FPU on, interrupts off, paired FP registers
        mtc0    $8, $12
        lui     $8, 0x0100              // FCSR: flush denormals, no traps, round to nearest
        ctc1    $8, $31
        lui     $8, 0xbfc0              // tell the PIF that the boot is over
        li      $9, 8
        sw      $9, 0x7fc($8)
        la      $8, crashed             // store "j crashed; nop" at the TLB and the general vector
        sll     $8, 4
        srl     $8, 6
        lui     $9, 0x0800
        or      $8, $9
        lui     $9, 0xa000
        sw      $8, 0($9)
        sw      $zero, 4($9)
        sw      $8, 0x180($9)
        sw      $zero, 0x184($9)
        li      $sp, 0x803fffe0         // the top of the base 4 MiB
        j       guest_main
        nop

crashed:
        mfc0    $4, $13                 // Cause
        mfc0    $5, $14                 // EPC
        li      $sp, 0x803fffe0
        j       guest_crashed
        nop
