use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Recent work by the request that asked for it. What was used longest ago is forgotten first.
pub struct Memo<T> {
    budget: usize,
    entries: Mutex<VecDeque<Entry<T>>>,
}

struct Entry<T> {
    key: String,
    value: Arc<T>,
    weight: usize,
}

impl<T> Memo<T> {
    /// A memo whose entries may weigh `budget` in all.
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: Mutex::default() }
    }

    pub fn get(&self, key: &str) -> Option<Arc<T>> {
        let mut entries = self.entries();
        let place = entries.iter().position(|entry| entry.key == key)?;
        let entry = entries.remove(place)?;
        Some(entries.push_back_mut(entry).value.clone())
    }

    pub fn keep(&self, key: String, value: T, weight: usize) -> Arc<T> {
        let value = Arc::new(value);
        if weight <= self.budget {
            let mut entries = self.entries();
            entries.retain(|entry| entry.key != key);
            entries.push_back(Entry { key, value: value.clone(), weight });
            while entries.iter().map(|entry| entry.weight).sum::<usize>() > self.budget {
                entries.pop_front();
            }
        }
        value
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Entry<T>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgets_what_was_used_longest_ago_and_never_keeps_too_much() {
        let memo = Memo::new(10);
        memo.keep("a".into(), 1, 4);
        memo.keep("b".into(), 2, 4);
        memo.get("a");
        memo.keep("c".into(), 3, 4);
        assert_eq!(*memo.keep("d".into(), 4, 11), 4);
        let kept = ["a", "b", "c", "d"].map(|key| memo.get(key).map(|value| *value));
        assert_eq!(kept, [Some(1), None, Some(3), None]);
    }
}
