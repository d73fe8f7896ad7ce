for i in $(seq 25); do node24 test/scratch/s.mjs; done | tr -d , | awk '{for(i=2;i<=NF;i+=2){n[i]=$(i-1); v[i]=v[i]" "$i; t[NR]+=$i}} END{for(i=2;i<=NF;i+=2){print n[i], v[i]}}' | python3 -c "
import sys
r=[(l.split()[0],sorted(map(float,l.split()[1:]))[6]) for l in sys.stdin]; print(r,sum(v for _,v in r))"
