; Starting the console, and its display and pad. The only interrupt counts the display's frames, which are the clock.

WORK_RAM = 0x05000000
STATUS_WORD = 5
CACHE_CONTROL = 24

VIDEO = 0x0005F800
INTENB = 0x02
INTCLR = 0x04
DPSTTS = 0x20
DPCTRL = 0x22
BRTA = 0x24
BRTB = 0x26
BRTC = 0x28
REST = 0x2A
FRMCYC = 0x2E
XPSTTS = 0x40
XPCTRL = 0x42
BKCOL = 0x70
FRAME_START = 0x10
FRAME_BUFFERS_END = 0x00020000
FIRST_WORLD = 0x0003DBE0
COLUMN_TABLE = 0x0003DC00

PORTS = 0x02000000
PAD_LOW = 0x10
PAD_HIGH = 0x14
WAIT_CONTROL = 0x24
PAD_CONTROL = 0x28

PAD_LOW_BATTERY = 0x0001
PAD_A = 0x0004
PAD_B = 0x0008
PAD_RIGHT = 0x0100
PAD_LEFT = 0x0200
PAD_DOWN = 0x0400
PAD_UP = 0x0800
PAD_START = 0x1000
PAD_SELECT = 0x2000

.origin 0x07000000

; Export copies the first 16 bytes to the reset handler at the end of the ROM, and the next 16 to the display's.
reset:
        li      power_on, r1
        jmp     [r1]
        .align  16

frame_interrupt:
        push    r1
        li      count_frame, r1
        jmp     [r1]

count_frame:
        ld.w    frames[vars], r1
        add     1, r1
        st.w    r1, frames[vars]
        push    r6
        li      VIDEO, r6
        movea   FRAME_START, r0, r1
        st.h    r1, INTCLR[r6]
        pop     r6
        pop     r1
        reti

power_on:
        movea   8192, r0, r6            ; Work RAM needs 200 microseconds, then eight reads.
@warm:  add     -1, r6
        bne     @warm
        li      WORK_RAM, vars
        mov     8, r6
@read:  ld.h    0[vars], r1
        add     -1, r6
        bne     @read

        mov     vars, r6
        movea   VARIABLES_END, vars, r7
@clear: st.w    r0, 0[r6]
        add     4, r6
        cmp     r7, r6
        bl      @clear
        movea   STACK_TOP, vars, sp

        mov     1, r6                   ; Clear the instruction cache, then turn it on.
        ldsr    r6, CACHE_CONTROL
        mov     2, r6
        ldsr    r6, CACHE_CONTROL

        li      PORTS, r6               ; The cartridge needs only one wait for a read.
        mov     1, r1
        st.b    r1, WAIT_CONTROL[r6]

        li      VIDEO, r6               ; Video memory decays unless it is refreshed, so that comes first.
        movea   0x0100, r0, r1
        st.h    r1, DPCTRL[r6]
        jal     clear_frame_buffers
        jal     fill_column_tables
        jal     start_display
        jal     start_sound
        ldsr    r0, STATUS_WORD         ; Interrupts are allowed.
        jr      main

; They hold noise at first.
clear_frame_buffers:
        li      FRAME_BUFFERS_END, r6
@word:  add     -4, r6
        st.w    r0, 0[r6]
        bne     @word
        ret

; Each eye's table is the runs below, and then the same backwards.
fill_column_tables:
        li      column_runs, r6
        li      COLUMN_TABLE, r7
        movea   510, r7, r8
@run:   in.b    0[r6], r9
        in.b    1[r6], r10
        add     2, r6
@entry: st.h    r9, 0[r7]
        st.h    r9, 0[r8]
        st.h    r9, 512[r7]
        st.h    r9, 512[r8]
        add     2, r7
        add     -2, r8
        add     -1, r10
        bne     @entry
        cmp     r8, r7
        bl      @run
        ret

column_runs:                            ; A value, and how many times.
        .byte   0xFE,62, 0xE0,1, 0xBC,1, 0xA6,1, 0x96,1, 0x8A,1, 0x82,1, 0x7A,1, 0x74,1, 0x6E,1, 0x6A,1
        .byte   0x66,1, 0x62,1, 0x60,1, 0x5C,1, 0x5A,1, 0x58,1, 0x56,1, 0x54,1, 0x52,1, 0x50,2, 0x4E,1
        .byte   0x4C,2, 0x4A,2, 0x48,2, 0x46,3, 0x44,3, 0x42,3, 0x40,5, 0x3E,7, 0x3C,17

start_display:
        li      FIRST_WORLD, r6         ; With no worlds, the video processor only clears the buffers.
        movea   0x40, r0, r1
        st.h    r1, 0[r6]
        li      VIDEO, r6
@mirrors:
        ld.h    DPSTTS[r6], r1
        andi    0x40, r1, r1
        be      @mirrors
        movea   FRAME_START, r0, r1
        st.h    r1, INTENB[r6]
        mov     -1, r1
        st.h    r1, INTCLR[r6]
        st.h    r0, FRMCYC[r6]
        st.h    r0, BKCOL[r6]
        st.h    r0, REST[r6]
        movea   32, r0, r1
        st.h    r1, BRTA[r6]
        st.h    r1, BRTC[r6]
        movea   64, r0, r1
        st.h    r1, BRTB[r6]
        movea   0x0302, r0, r1
        st.h    r1, DPCTRL[r6]
        ret

; Shows the last picture, and sets `screen` to a cleared buffer. Nothing is swapped again until the next call, so a
; picture that takes too long is late and never torn.
begin_picture:
        li      VIDEO, r6
        mov     2, r1
        st.h    r1, XPCTRL[r6]
@begun: ld.h    XPSTTS[r6], r1
        andi    0xC, r1, r1
        be      @begun
        andi    8, r1, screen
        shl     12, screen
@clear: ld.h    XPSTTS[r6], r1
        andi    0xC, r1, r1
        bne     @clear
        st.h    r0, XPCTRL[r6]
        ret

read_pad:
        li      PORTS, r6
        movea   0x84, r0, r1
        st.b    r1, PAD_CONTROL[r6]
@busy:  in.b    PAD_CONTROL[r6], r1
        andi    2, r1, r1
        bne     @busy
        in.b    PAD_HIGH[r6], r7
        in.b    PAD_LOW[r6], r1
        shl     8, r7
        or      r1, r7
        ld.w    held[vars], r8
        st.w    r7, held[vars]
        not     r8, r8
        and     r7, r8
        st.w    r8, pressed[vars]
        ret

; Sets ticks_owed to the frames since the last call.
read_clock:
        ld.w    frames[vars], r6
        ld.w    frames_seen[vars], r1
        st.w    r6, frames_seen[vars]
        sub     r1, r6
        st.w    r6, ticks_owed[vars]
        ret
