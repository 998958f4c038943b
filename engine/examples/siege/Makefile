# Put topple.h in this folder and run make. For fixed point: make CPPFLAGS=-DTOPPLE_FIXED=1
CFLAGS = -std=c89 -O2
CXXFLAGS = -std=c++20 -O2

siege: siege.o topple.o
	$(CXX) -o $@ $^ -pthread

siege.o topple.o: topple.h
