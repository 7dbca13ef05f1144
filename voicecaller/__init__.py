"""An offline, hands-free bingo caller. The command line is the only public interface."""
