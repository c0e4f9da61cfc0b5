; What the program keeps where. rom/rom_track.cpp writes the records in ROM, field by field in this order.
;
; x and z are the track's pixels, and heights point up. Names give the units:
;   fine    1/256 of a pixel
;   pace    1/4096 of a pixel in a tick, which is a frame of the display: 1/50 s
;   angle   1/65536 of a turn to the right; 0 looks along z
;   ratio   1/4096
;
; A routine may change any register but sp, vars and screen, unless it says otherwise.

vars = r4               ; The start of work RAM.
screen = r5             ; The left eye's frame buffer that is being drawn.

RIVAL_COUNT = 3
GEARING_COUNT = 64
MOST_LOOSE = 32

; ---- In ROM

.record                 ; At `directory`.
.field PACK_NAME, 4     ; The address of a text.
.field PACK_TRACK_COUNT, 4
.field PACK_TRACKS, 0   ; The address of each.

.record
.field TRACK_NAME, 4
.field TRACK_START, 4           ; The address of a spot.
.field TRACK_SEGMENT_COUNT, 4
.field TRACK_LAPS, 4
.field TRACK_IS_CLOSED, 4
.field TRACK_LAP, 4             ; pixels; in fetch, there and back
.field TRACK_MARKET, 4          ; pixels to where fetch turns for home; 0 in any other race
.field TRACK_REVERSE_SPEED, 4   ; pace
.field TRACK_BRAKING, 4         ; pace in a tick
.field TRACK_LOCK, 4            ; ratio: the angle that full steering turns in a tick, for each pace
.field TRACK_GEARING, 4         ; The address of GEARING_COUNT of them, for rising speeds.
.field TRACK_GEARING_STEP, 4    ; pace
.field TRACK_LOOSE, 4
.field TRACK_LOOSE_COUNT, 4
.field TRACK_RIVALS, 8*RIVAL_COUNT      ; For each, the address of its first step, and its progress there.
.field TRACK_SEGMENTS, 0        ; The address of each.

.record
.field GEARING_THRUST, 2        ; pace in a tick
.field GEARING_NOTE, 2          ; The engine's, as the sound unit takes it.
.field GEARING_SIZE, 0

.record                 ; A way from one piece to another.
.field LINK_PIECE, 4    ; Its address, or 0 at a dead end.
.field LINK_GAIN, 4     ; pixels: a lap forwards or backwards if it crosses the line, and otherwise 0
.field LINK_SIZE, 0

.record                 ; Several records begin with a place.
.field PLACE_X, 4       ; fine
.field PLACE_HEIGHT, 4
.field PLACE_Z, 4
.field PLACE_YAW, 4     ; angle
.field PLACE_SIZE, 0

.record PLACE_SIZE      ; Somewhere to put the racer.
.field SPOT_SPEED, 4    ; pace; 0 keeps its own
.field SPOT_LINK, LINK_SIZE

.record PLACE_SIZE      ; Of a rival's race, or of a ride.
.field STEP_NEXT, 4     ; Its address, or 0 at the end.
.field STEP_GAIN, 4     ; pixels round the lap, from here to there
.field STEP_SEGMENT, 2
.field STEP_GLIDES, 2   ; 0 if a car leaps to the next.

.record                 ; Pieces and devices both begin as a straight, sloping strip.
.field STRIP_X, 4       ; fine; the middle of its near end
.field STRIP_HEIGHT, 4
.field STRIP_Z, 4
.field STRIP_LENGTH, 4  ; fine
.field STRIP_ROOM, 4    ; fine, to each side
.field STRIP_SINE, 2    ; ratio
.field STRIP_COSINE, 2
.field STRIP_GRADE, 2   ; ratio
.field STRIP_HEADING, 2 ; angle
.field STRIP_SIZE, 0

.record STRIP_SIZE      ; A short piece of road.
.field PIECE_BANK, 2            ; ratio: its rise to the right
.field PIECE_START_SKEW, 2      ; 1/256: how much later it starts for each unit to the right
.field PIECE_END_SKEW, 2        ; And how much sooner it ends.
.field PIECE_TRACTION, 2        ; pace in a tick
.field PIECE_DRAG, 2            ; ratio of the speed, in a tick
.field PIECE_BEAM_LEFT, 2       ; pixels to the right of the middle
.field PIECE_BEAM_RIGHT, 2
.field PIECE_BEAM_GRIP, 2       ; ratio of the speed that is missing, in a tick
.field PIECE_BEAM_SPEED, 4      ; pace; 0 with no beam, and negative against the route
.field PIECE_SEGMENT, 4
.field PIECE_DISTANCE, 4        ; pixels round the lap
.field PIECE_SPAN, 4            ; How many of those it covers.
.field PIECE_RESCUES, 8         ; For a gap, the spot to go back to, on the way out and on the way home. Otherwise 0.
.field PIECE_NEXT, LINK_SIZE
.field PIECE_PREVIOUS, LINK_SIZE
.field PIECE_BESIDE, 4          ; The address of links to the pieces that overlap it, as at a fork.
.field PIECE_BESIDE_COUNT, 4
.field PIECE_DEVICES, 4
.field PIECE_DEVICE_COUNT, 4

.record STRIP_SIZE      ; It acts on a racer that is over its strip.
.field DEVICE_KIND, 4   ; A ramp, a wall, a force field or a ride, from 0.
.field DEVICE_LOW, 4    ; fine heights between which it does
.field DEVICE_HIGH, 4
.field FIELD_X, 2       ; ratio: the way that a force field faces
.field FIELD_UP, 2
.field FIELD_Z, 4
.field FIELD_STRENGTH, 4        ; pace
.field RIDE_STEPS, 4    ; The address of the first. A teleporter has none.
.field RIDE_EXIT, 4     ; The address of a spot.
.field DEVICE_SIZE, 0

; ---- In ROM, and copied to work RAM

; A line is seven halfwords: x, y and z of each end in pixels from a place, with y down, then its shade.

.record PLACE_SIZE      ; What is drawn of a part of the lap.
.field SEGMENT_BYTES, 2
.field SEGMENT_LINE_COUNT, 2
.field SEGMENT_LINES, 0

.record PLACE_SIZE      ; A prop that can be knocked away.
.field LOOSE_REACH, 4   ; fine
.field LOOSE_SHARE, 4   ; ratio of the racer's speed that it takes
.field LOOSE_LINES, 4   ; Their address.
.field LOOSE_LINE_COUNT, 4
.field LOOSE_X_SPEED, 4 ; fine in a tick
.field LOOSE_Z_SPEED, 4
.field LOOSE_TICKS, 4   ; That it will still fly.
.field LOOSE_SIZE, 0

; ---- In work RAM

SLOT_COUNT = 3
SLOT_BYTES = 4096
STACK_TOP = 0x1000
SLOTS = 0x1000

.record PLACE_SIZE
.field CAR_PROGRESS, 4  ; pixels from the start of the race
.field CAR_SEGMENT, 4
.field CAR_STEP, 4      ; The address of the one that it has last passed. For the racer, 0 unless it is on a ride.
.field CAR_PHASE, 4     ; How far it is towards the next, of STEP_PHASES.
.field CAR_BASE, 4      ; Its progress at that step.
.field CAR_IS_HELD_UP, 4
.field CAR_SIZE, 0

.record
.field mode, 4
.field chosen, 4                ; The track's number.
.field track, 4                 ; Its address.
.field held, 4                  ; The pad's buttons.
.field pressed, 4               ; Those that were not held in the last picture.
.field frames, 4                ; Since the start. The interrupt counts them.
.field frames_seen, 4
.field ticks_owed, 4
.field skips_rests, 4
.field ticks_since_rest, 4
.field resident, 4*SLOT_COUNT   ; The segment in each slot, or -1.
.field wanted, 4*SLOT_COUNT

.field RACE_START, 0            ; From here on, all is cleared for each race.
.field racer, CAR_SIZE
.field rivals, CAR_SIZE*RIVAL_COUNT
.field RIVALS_END, 0
.field piece, 4                 ; The address of the racer's.
.field lap_base, 4              ; pixels: the sum of the gains of the links that it has taken
.field car_speed, 4             ; pace; negative in reverse
.field car_climb, 4             ; pace
.field car_steering, 4          ; ratio, to the right
.field car_is_airborne, 4
.field car_aim, 4               ; ratio: the cosine of its angle to its piece
.field road_heading, 4          ; angle; of its piece in the last tick
.field ride_exit, 4
.field is_homeward, 4
.field camera_yaw, 4
.field camera_height, 4
.field engine_note, 4
.field quiet_until, 4           ; The frame before which there is no further thud.
.field wait_ticks, 4            ; Of the countdown, or after a fall.
.field race_ticks, 4
.field laps_done, 4
.field lap_start, 4             ; ticks
.field best_lap, 4              ; ticks; 0 until there is one
.field place, 4
.field falls, 4
.field loose, LOOSE_SIZE*MOST_LOOSE
.field VARIABLES_END, 0

car_x = racer+PLACE_X
car_height = racer+PLACE_HEIGHT
car_z = racer+PLACE_Z
car_yaw = racer+PLACE_YAW
car_progress = racer+CAR_PROGRESS
segment = racer+CAR_SEGMENT
car_step = racer+CAR_STEP

AT_PRECAUTIONS = 0      ; The modes, in the order of `screens`.
AT_FOCUS = 1
AT_AUTO_PAUSE = 2
IN_MENU = 3
RACING = 4
FINISHED = 5
PAUSED = 6
RESTING = 7
