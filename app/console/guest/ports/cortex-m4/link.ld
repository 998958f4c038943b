/* For QEMU's MPS2 board, whose first 4 MiB are all writable. The payload follows the image. */
ENTRY(guest_main)
SECTIONS {
  .image 0 : {
    LONG(0x20400000) LONG(guest_main | 1) LONG(fault | 1) LONG(fault | 1)   /* stack, reset, NMI, hard fault */
    *(.text .text.*) *(.rodata .rodata.*) *(.data .data.*) *(.bss .bss.* COMMON)
    . = ALIGN(32);
    payload_start = .;
  }
  .init_array : { KEEP(*(.init_array* .ctors*)) }
  ASSERT(SIZEOF(.init_array) == 0, "global constructors are not run; use constinit")
  /DISCARD/ : { *(.ARM.exidx* .note.* .comment) }
}
