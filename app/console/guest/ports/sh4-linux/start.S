// Entry point, which sets the FPU as the Dreamcast's port does, and the way into the kernel.
        .text
        .global _start, system_call
_start: mov.l   fpu_mode, r0
        lds     r0, fpscr
        mov.l   main, r0
        jmp     @r0
        nop

system_call:
        mov     r7, r3
        trapa   #31
        rts
        nop

        .balign 4
fpu_mode:
        .long   0x00040000
main:   .long   guest_main
        .section .note.GNU-stack, "", @progbits
