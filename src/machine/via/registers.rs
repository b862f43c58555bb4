//! What reading and writing each of the sixteen registers does.

use super::*;

const ORB: u16 = 0;
const ORA: u16 = 1;
const DDRB: u16 = 2;
const DDRA: u16 = 3;
const T1C_L: u16 = 4;
const T1C_H: u16 = 5;
const T1L_L: u16 = 6;
const T1L_H: u16 = 7;
const T2C_L: u16 = 8;
const T2C_H: u16 = 9;
const SR: u16 = 10;
const ACR: u16 = 11;
const PCR: u16 = 12;
const IFR: u16 = 13;
const IER: u16 = 14;
const ORA_WITHOUT_HANDSHAKE: u16 = 15;

impl Via {
    pub fn is_port(address: u16) -> bool {
        matches!(address & 15, ORB | ORA | ORA_WITHOUT_HANDSHAKE)
    }

    /// Whether no pin moves by itself or on a read, and no read has a flag to clear.
    pub fn has_quiet_ports(&self) -> bool {
        self.acr & T1_DRIVES_PB7 == 0
            && self.shift_mode() == ShiftMode::DISABLED
            && self.ifr & (CA1_FLAG | CA2_FLAG | CB1_FLAG | CB2_FLAG) == 0
            && !self.port_a.shakes_hands()
            && !self.port_b.shakes_hands()
    }

    /// Whether the timers can lag behind during an access to `register`. Most accesses are to ports, at every interrupt.
    #[inline(always)]
    fn is_timeless(&self, register: u16) -> bool {
        let is_port = Self::is_port(register) || matches!(register, DDRB | DDRA);
        is_port && self.has_quiet_ports() && self.acr & T2_COUNTS_PULSES == 0
    }

    /// `wiring` turns the levels that the VIA drives into the levels that its pins really have.
    pub fn read(&mut self, address: u16, now: u64, wiring: impl FnOnce(Pins) -> Pins) -> u8 {
        let register = address & 15;
        let is_timeless = self.is_timeless(register) || matches!(register, T1L_L | T1L_H | ACR | PCR | IER);
        if !is_timeless {
            self.catch_up(now);
        }
        let value = match register {
            ORB => self.driven().b & self.outputs_b() | wiring(self.driven()).b & !self.outputs_b(),
            DDRB => self.port_b.direction,
            DDRA => self.port_a.direction,
            T1C_L | T1C_H => self.timer_1.counter()[usize::from(register - T1C_L)],
            T1L_L | T1L_H => self.timer_1.latch[usize::from(register - T1L_L)],
            T2C_L | T2C_H => self.timer_2.counter()[usize::from(register - T2C_L)],
            SR => self.shifter.value,
            ACR => self.acr,
            PCR => self.port_b.control << 4 | self.port_a.control,
            IFR => self.ifr | if self.ifr & self.ier != 0 { ANY_FLAG } else { 0 },
            IER => self.ier | ANY_FLAG,
            _ if self.acr & LATCH_PORT_A != 0 && self.ifr & CA1_FLAG != 0 => self.latched_a,
            _ => wiring(self.driven()).a,
        };
        match register {
            _ if is_timeless => return value,
            ORB => self.clear_port_b_flags(),
            ORA => self.access_port_a(),
            T1C_L => self.clear_flags(T1_FLAG),
            T2C_L => self.clear_flags(T2_FLAG),
            SR => self.access_shifter(),
            _ => return value,
        }
        self.update_irq();
        value
    }

    pub fn write(&mut self, address: u16, value: u8, now: u64) {
        let is_timeless = self.is_timeless(address & 15);
        if !is_timeless {
            self.catch_up(now);
        }
        let old_b = self.port_b.driven();
        match address & 15 {
            ORB => {
                self.port_b.output = value;
                self.port_b.begin_handshake(now);
                self.clear_port_b_flags();
            }
            ORA => {
                self.port_a.output = value;
                self.access_port_a();
            }
            DDRB => self.port_b.direction = value,
            DDRA => self.port_a.direction = value,
            T1C_L | T1L_L => self.timer_1.latch[0] = value,
            T1C_H => {
                self.timer_1.latch[1] = value;
                self.timer_1.start();
                self.clear_flags(T1_FLAG);
            }
            T1L_H => {
                self.timer_1.latch[1] = value;
                self.clear_flags(T1_FLAG);
            }
            T2C_L => self.timer_2.latch = value,
            T2C_H => {
                self.timer_2.start(value);
                self.timer_2_was_counting_pulses = false;
                self.clear_flags(T2_FLAG);
            }
            SR => {
                self.shifter.value = value;
                self.access_shifter();
            }
            ACR => self.set_acr(value),
            PCR => (self.port_a.control, self.port_b.control) = (value & 15, value >> 4),
            IFR => self.clear_flags(value),
            IER if value & ANY_FLAG != 0 => self.ier |= value & !ANY_FLAG,
            IER => self.ier &= !value,
            _ => self.port_a.output = value,
        }
        if is_timeless {
            return;
        }
        if old_b & !self.port_b.driven() & PB6 != 0 && self.acr & T2_COUNTS_PULSES != 0 {
            self.run_timer_2(1);
        }
        self.update_irq();
    }

    fn set_acr(&mut self, value: u8) {
        if self.acr & T1_DRIVES_PB7 == 0 {
            self.timer_1.pb7 = true;
        }
        let old_shift_clock = self.shift_mode().clock();
        self.acr = value;
        self.timer_2.reloads = self.shift_mode().clock() == ShiftClock::Timer2;
        if self.shift_mode().clock() != old_shift_clock {
            self.shift_edge_at = None;
        }
        if self.shift_mode() == ShiftMode::DISABLED {
            self.clear_flags(SR_FLAG);
        }
    }

    fn access_port_a(&mut self) {
        self.port_a.begin_handshake(self.clock);
        self.clear_flags(if self.port_a.keeps_line_2_flag() { CA1_FLAG } else { CA1_FLAG | CA2_FLAG });
    }

    fn clear_port_b_flags(&mut self) {
        self.clear_flags(if self.port_b.keeps_line_2_flag() { CB1_FLAG } else { CB1_FLAG | CB2_FLAG });
    }

    fn access_shifter(&mut self) {
        if self.shift_mode() != ShiftMode::DISABLED {
            let started = self.shifter.start();
            if started && self.shift_mode().clock() == ShiftClock::Phi2 {
                self.shift_edge_at = Some(self.clock + SHIFT_DELAY);
            }
        }
        self.clear_flags(SR_FLAG);
    }

    fn clear_flags(&mut self, flags: u8) {
        self.ifr &= !flags;
    }
}
