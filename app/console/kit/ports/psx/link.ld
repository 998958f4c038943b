/* Links straight to a PS-X EXE: a 2 KiB header, then the image padded to 2 KiB.
   Zeroed data is part of the image, so that the payload can follow it. */
ENTRY(_start)
SECTIONS {
  .header 0x80010000 - 0x800 : {
    LONG(0x582d5350) LONG(0x45584520)   /* "PS-X EXE" */
    . = 0x10;
    LONG(_start) LONG(0)                /* pc, gp */
    LONG(ADDR(.image)) LONG(SIZEOF(.image))
    . = 0x30;
    LONG(0x801fff00)                    /* sp */
    . = 0x800;
  }
  .image 0x80010000 : {
    KEEP(*(.text.start))
    /* The functions of each line run in one loop. Side by side, they fit the 4 KB cache together. */
    *(.text.*collide_pair*) *(.text.*collide_balls*) *(.text.*5polar*) *(.text.*set_pair_rows*)
    *(.text.*find_pairs*) *(.text.*may_pair*) *(.text.*create_pair*) *(.text.*set_flags*) *(.text.*reserve_pairs*)
    *(.text.hot .text.hot.*) *(.text .text.*)
    *(.rodata .rodata.*) *(.data .data.* .sdata .sdata.*) *(.bss .bss.* .sbss .sbss.* COMMON)
    . = ALIGN(0x800);
    payload_start = .;
  }
  ASSERT(payload_start <= 0x801f0000, "the program and its arrays do not fit in the PlayStation's memory")
  .init_array : { KEEP(*(.init_array* .ctors*)) }
  ASSERT(SIZEOF(.init_array) == 0, "global constructors are not run; use constinit")
  /DISCARD/ : { *(.MIPS.abiflags .reginfo .eh_frame .note.* .comment .pdr) }
}
