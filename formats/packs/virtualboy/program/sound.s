; The engine's note on the sound unit's first channel, beeps on its second, and noise on its last.

SOUND = 0x01000000
WAVE_BYTES = 128
CHANNELS = 0x01000400
STOP_ALL = 0x180        ; From CHANNELS, as are the next three.
ENGINE = 0
BEEPER = 0x40
NOISE = 0x140

CHANNEL_PLAY = 0x00
CHANNEL_VOLUMES = 0x04
CHANNEL_NOTE_LOW = 0x08
CHANNEL_NOTE_HIGH = 0x0C
CHANNEL_ENVELOPE = 0x10
CHANNEL_FADES = 0x14
CHANNEL_WAVE = 0x18

THUD_FRAMES = 12

; Waves can be written only while all is silent. The first is a saw, and the second a square.
start_sound:
        li      CHANNELS, r6
        mov     1, r1
        st.b    r1, STOP_ALL[r6]
        li      SOUND, r7
        mov     r0, r8
@sample:
        st.b    r8, 0[r7]
        andi    32, r8, r1
        st.b    r1, WAVE_BYTES[r7]
        add     4, r7
        add     2, r8
        andi    64, r8, r1
        be      @sample
        st.b    r0, STOP_ALL[r6]

        st.b    r0, ENGINE+CHANNEL_WAVE[r6]
        st.b    r0, ENGINE+CHANNEL_VOLUMES[r6]
        st.b    r0, ENGINE+CHANNEL_FADES[r6]
        movea   0xF0, r0, r1
        st.b    r1, ENGINE+CHANNEL_ENVELOPE[r6]
        movea   0x80, r0, r1
        st.b    r1, ENGINE+CHANNEL_PLAY[r6]
        mov     1, r1
        st.b    r1, BEEPER+CHANNEL_WAVE[r6]
        ret

; It is heard only while the race runs, and is louder under power.
sound_engine:
        push    lp
        mov     r0, r10
        ld.w    mode[vars], r1
        cmp     RACING, r1
        bne     @set
        jal     find_gearing
        in.h    GEARING_NOTE[r9], r6
        ld.w    engine_note[vars], r7   ; It eases from one of the table's notes to the next.
        sub     r7, r6
        sar     1, r6
        add     r6, r7
        st.w    r7, engine_note[vars]
        li      CHANNELS, r6
        st.b    r7, ENGINE+CHANNEL_NOTE_LOW[r6]
        shr     8, r7
        st.b    r7, ENGINE+CHANNEL_NOTE_HIGH[r6]
        movea   0x44, r0, r10
        ld.w    held[vars], r1
        andi    PAD_A, r1, r1
        be      @set
        movea   0x77, r0, r10
@set:   li      CHANNELS, r6
        st.b    r10, ENGINE+CHANNEL_VOLUMES[r6]
        pop     lp
        ret

; A knock, unless there has just been one. Changes only r1, r6 and r7.
thud:
        ld.w    frames[vars], r6
        ld.w    quiet_until[vars], r1
        cmp     r1, r6
        bge     @play
        ret
@play:  add     THUD_FRAMES, r6
        st.w    r6, quiet_until[vars]
        li      thud_sound, r6
        ; It carries on into play.

; The effect at r6. Changes only r1 and r7.
play:
        li      CHANNELS, r7
        in.h    0[r6], r1
        add     r1, r7
        in.h    2[r6], r1
        st.b    r1, CHANNEL_NOTE_LOW[r7]
        shr     8, r1
        st.b    r1, CHANNEL_NOTE_HIGH[r7]
        in.h    4[r6], r1
        st.b    r1, CHANNEL_ENVELOPE[r7]
        mov     1, r1
        st.b    r1, CHANNEL_FADES[r7]
        movea   0xCC, r0, r1
        st.b    r1, CHANNEL_VOLUMES[r7]
        movea   0x80, r0, r1
        st.b    r1, CHANNEL_PLAY[r7]
        ret

; The channel, the note, and the envelope: 16 times the first volume, plus how slowly it fades.
menu_sound:     .half BEEPER, 1870, 0x80
count_sound:    .half BEEPER, 1693, 0xF0
go_sound:       .half BEEPER, 1870, 0xF2
lap_sound:      .half BEEPER, 1929, 0xF1
finish_sound:   .half BEEPER, 1899, 0xF5
field_sound:    .half BEEPER, 1400, 0xF1
ride_sound:     .half NOISE, 2030, 0xA1
thud_sound:     .half NOISE, 1750, 0xF0
fall_sound:     .half NOISE, 1980, 0xF3
