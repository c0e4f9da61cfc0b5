; What the program keeps where. rom_image.cpp writes the records in ROM, field by field in this order.
;
; x and z are the stage's, and heights point up. Names give the units:
;   fine    1/256 of a pixel
;   pace    1/4096 of a pixel in a tick, which is 1/50 s
;   angle   1/65536 of a turn to the right; 0 looks along z
;   ratio   1/4096
;
; A routine may change any register but sp, vars and screen, unless it says otherwise.

vars = r4                       ; The start of work RAM.
screen = r5                     ; The left eye's frame buffer that is being drawn.

; ---- In ROM

.record                         ; At `directory`.
.field PACK_NAME, 4             ; The address of a text.
.field PACK_TRACK_COUNT, 4
.field PACK_TRACKS, 0           ; The address of each.

.record
.field TRACK_NAME, 4
.field TRACK_START, 4           ; The address of a spot.
.field TRACK_SEGMENT_COUNT, 4
.field TRACK_LAPS, 4
.field TRACK_IS_CLOSED, 4
.field TRACK_TOP_SPEED, 4       ; pace
.field TRACK_ACCELERATION, 4    ; pace in a tick
.field TRACK_BRAKING, 4
.field TRACK_SEGMENTS, 0        ; The address of each.

.record                         ; Somewhere to put the racer.
.field SPOT_X, 4                ; fine
.field SPOT_HEIGHT, 4
.field SPOT_Z, 4
.field SPOT_YAW, 4              ; angle
.field SPOT_SPEED, 4            ; pace
.field SPOT_SEGMENT, 4
.field SPOT_PIECE, 4

; ---- In ROM, and copied to work RAM while the segment is resident

.record
.field SEGMENT_BYTES, 2
.field SEGMENT_PIECE_COUNT, 2
.field SEGMENT_RAMPS, 2         ; From the start of the segment.
.field SEGMENT_RAMP_COUNT, 2
.field SEGMENT_LINES, 2
.field SEGMENT_LINE_COUNT, 2
.field SEGMENT_PIECES, 0

.record                         ; Pieces and ramps both begin as a straight, sloping strip.
.field STRIP_X, 4               ; fine; the middle of its near end
.field STRIP_HEIGHT, 4
.field STRIP_Z, 4
.field STRIP_LENGTH, 4          ; fine
.field STRIP_ROOM, 4            ; fine, to each side
.field STRIP_SINE, 2            ; ratio
.field STRIP_COSINE, 2
.field STRIP_GRADE, 2           ; ratio
.field STRIP_HEADING, 2         ; angle
.field STRIP_SIZE, 0

.record STRIP_SIZE              ; A short piece of the main way.
.field PIECE_BANK, 2            ; ratio: its rise to the right
.field PIECE_SKEW, 2            ; 1/256: how much sooner it ends for each unit to the right
.field PIECE_BEAM_LEFT, 2       ; pixels to the right of the middle
.field PIECE_BEAM_RIGHT, 2
.field PIECE_BEAM_SPEED, 4      ; pace; 0 with no beam
.field PIECE_RESCUE, 4          ; For a gap, the spot to go back to. Otherwise 0.
.field PIECE_EXIT, 4            ; If it ends in a teleporter, the spot that this leads to. Otherwise 0.
.field PIECE_SIZE, 0

; A line is seven halfwords: x, y and z of each end in pixels, with y down, then its shade.

; ---- In work RAM

SLOT_COUNT = 3
SLOT_BYTES = 8192
STACK_TOP = 0x400
SLOTS = 0x400

.record
.field mode, 4
.field chosen, 4                ; The track's number.
.field track, 4                 ; Its address.
.field held, 4                  ; The pad's buttons.
.field pressed, 4               ; Those that were not held in the last picture.
.field timer_before, 4
.field timer_owed, 4
.field resident, 4*SLOT_COUNT   ; The segment in each slot, or -1.
.field wanted, 4*SLOT_COUNT
.field segment, 4
.field piece, 4                 ; Within the segment.
.field car_x, 4                 ; fine
.field car_height, 4
.field car_z, 4
.field car_yaw, 4               ; angle
.field car_speed, 4             ; pace
.field car_climb, 4             ; pace
.field car_is_airborne, 4
.field car_across, 4            ; fine, to the right of the piece's middle
.field car_veer, 4              ; angle, to the right of the piece's heading
.field camera_yaw, 4
.field camera_height, 4
.field pause_ticks, 4           ; Of the countdown, or after a fall.
.field race_ticks, 4
.field laps_done, 4
.field lap_start, 4             ; ticks
.field best_lap, 4              ; ticks; 0 until there is one
.field falls, 4
.field VARIABLES_END, 0

IN_MENU = 0
RACING = 1
FINISHED = 2
