// Entry point and exception handler.
        .section .text.start, "ax"
        .global _start
_start: mov.l   uncached, r0            // the caches may only be set from the uncached area
        jmp     @r0
        nop
        .ascii  "TP"                    // `topple console --game` knows an image by this and the jump before it
        .long   image_size              // and reads its length here; the host adds the payload's
set_caches:
        mov.l   cache_control, r0
        mov.l   caches_on, r1
        mov.l   r1, @r0
        .rept   8                       // and cached code must wait for eight instructions
        nop
        .endr
        mov.l   stack, r15
        mov.l   fpu_mode, r0
        lds     r0, fpscr
        mov.l   vectors, r0
        ldc     r0, vbr
        mov.l   status, r0
        ldc     r0, sr
        mov.l   main, r0
        jmp     @r0
        nop

crashed:
        mov.l   stack, r15
        mov.l   cause, r4
        mov.l   @r4, r4
        stc     spc, r5
        mov.l   report, r0
        jmp     @r0
        nop

        .balign 4
uncached:
        .long   set_caches + 0x20000000
cache_control:
        .long   0xff00001c              // CCR
caches_on:
        .long   0x0000090d              // empty and enable both; write data back, not through
stack:  .long   0x8d000000
fpu_mode:
        .long   0x00040000              // single precision; flush denormals; round to nearest
status: .long   0x400000f0              // privileged, exceptions allowed, interrupts masked
vectors:
        .long   crashed - 0x100
cause:  .long   0xff000024              // EXPEVT
main:   .long   guest_main
report: .long   guest_crashed
        .section .note.GNU-stack, "", @progbits
