; Keeps the lines of the racer's segment, the next and the previous in the three slots of work RAM.

empty_slots:
        mov     -1, r1
        st.w    r1, resident[vars]
        st.w    r1, resident+4[vars]
        st.w    r1, resident+8[vars]
        ret

; The address of the slot that holds segment r6, to r7; 0 if none does. Changes only r1, r7 and r8.
find_slot:
        movea   SLOTS, vars, r7
        mov     vars, r8
@slot:  ld.w    resident[r8], r1
        cmp     r6, r1
        be      @done
        movea   SLOT_BYTES, r7, r7
        add     4, r8
        movea   4*SLOT_COUNT, vars, r1
        cmp     r1, r8
        bl      @slot
        mov     r0, r7
@done:  ret

; Lists the segments that should be resident, the most urgent first. Past an end of a sprint, it repeats the racer's.
list_wanted:
        ld.w    track[vars], r6
        ld.w    TRACK_SEGMENT_COUNT[r6], r7
        ld.w    segment[vars], r8
        mov     r8, r9                  ; What comes after the last,
        mov     r8, r10                 ; and before the first.
        ld.w    TRACK_IS_CLOSED[r6], r1
        cmp     0, r1
        be      @next
        mov     r0, r9
        addi    -1, r7, r10
@next:  addi    1, r8, r1
        cmp     r7, r1
        bge     @previous
        mov     r1, r9
@previous:
        addi    -1, r8, r1
        bn      @store
        mov     r1, r10
@store: st.w    r8, wanted[vars]
        st.w    r9, wanted+4[vars]
        st.w    r10, wanted+8[vars]
        ret

; Frees the slots whose segments are not wanted.
drop_unwanted:
        mov     vars, r6
@slot:  ld.w    resident[r6], r7
        ld.w    wanted[vars], r1
        cmp     r7, r1
        be      @keep
        ld.w    wanted+4[vars], r1
        cmp     r7, r1
        be      @keep
        ld.w    wanted+8[vars], r1
        cmp     r7, r1
        be      @keep
        mov     -1, r1
        st.w    r1, resident[r6]
@keep:  add     4, r6
        movea   4*SLOT_COUNT, vars, r1
        cmp     r1, r6
        bl      @slot
        ret

; Copies at most one missing segment.
stream:
        push    lp
        jal     list_wanted
        jal     drop_unwanted
        mov     vars, r9
@want:  ld.w    wanted[r9], r6
        jal     find_slot
        cmp     0, r7
        be      @load
        add     4, r9
        movea   4*SLOT_COUNT, vars, r1
        cmp     r1, r9
        bl      @want
        br      @done

@load:  mov     r6, r10
        mov     -1, r6
        jal     find_slot               ; There is a free one. r8 is left at its entry.
        st.w    r10, resident[r8]
        ld.w    track[vars], r6
        shl     2, r10
        add     r10, r6
        ld.w    TRACK_SEGMENTS[r6], r6
        in.h    SEGMENT_BYTES[r6], r8
        jal     copy_words
@done:  pop     lp
        ret
