// Entry point, exception handler and the kernel's text output.
        .set    noreorder
        .section .text.start, "ax"
        .globl  _start
_start: b       1f                      // `topple console --game` knows an image by this instruction
        mtc0    $zero, $12              // Status: interrupts off, exceptions go to 80000080h
        .globl  always_pal
always_pal:
        .word   0                       // `topple console --pal` sets this, by its place
1:
        la      $t0, crashed            // store "j crashed; nop" there
        sll     $t0, 4
        srl     $t0, 6
        lui     $t1, 0x0800
        or      $t0, $t1
        lui     $t1, 0xa000
        sw      $t0, 0x80($t1)
        sw      $zero, 0x84($t1)
        li      $sp, 0x801fff00
        j       guest_main
        nop

crashed:
        mfc0    $a0, $13                // Cause
        mfc0    $a1, $14                // EPC
        li      $sp, 0x801fff00
        j       guest_crashed
        nop

        .globl  kernel_putchar
kernel_putchar:
        li      $t2, 0xb0               // function 3Dh of the B0h table
        jr      $t2
        li      $t1, 0x3d
