/// The Observer pattern's subscriber: it hears a game's events, and cannot change the game.
///
/// `()` listens to nothing, and a game that it observes compiles without its events. A pair
/// listens with both of its halves, and a `Vec` keeps what it hears.
pub trait Observer<Event> {
    /// Hears one event.
    fn notify(&mut self, event: &Event);

    /// Whether events are worth making at all.
    #[inline]
    fn listens(&self) -> bool {
        true
    }
}

impl<Event> Observer<Event> for () {
    #[inline]
    fn notify(&mut self, _: &Event) {}

    #[inline]
    fn listens(&self) -> bool {
        false
    }
}

impl<Event: Clone> Observer<Event> for Vec<Event> {
    fn notify(&mut self, event: &Event) {
        self.push(event.clone());
    }
}

impl<Event, O: Observer<Event> + ?Sized> Observer<Event> for &mut O {
    #[inline]
    fn notify(&mut self, event: &Event) {
        (**self).notify(event);
    }

    #[inline]
    fn listens(&self) -> bool {
        (**self).listens()
    }
}

impl<Event, A: Observer<Event>, B: Observer<Event>> Observer<Event> for (A, B) {
    fn notify(&mut self, event: &Event) {
        self.0.notify(event);
        self.1.notify(event);
    }

    fn listens(&self) -> bool {
        self.0.listens() || self.1.listens()
    }
}
